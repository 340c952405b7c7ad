"""Survey answers on known subjects, put together from parts that a model wrote."""

import csv
import io
import random

SUBJECTS = {
    "delivery": (
        ["the parcel", "my delivery", "the courier", "the package", "shipping"],
        ["arrived late", "was lost in transit", "left the box outside", "had no tracking", "was delayed at the depot"],
    ),
    "battery": (
        ["the battery", "battery life", "the charger", "the power cell", "charging"],
        ["drains overnight", "lasts two hours", "overheats when plugged", "holds no charge", "needs a spare cable"],
    ),
    "price": (
        ["the price", "the cost", "the monthly fee", "the subscription", "the bill"],
        ["is too expensive", "is poor value for money", "beats cheaper rivals", "rose ten dollars", "had a discount"],
    ),
    "staff": (
        ["the staff", "the manager", "the receptionist", "an employee", "the assistant"],
        ["was rude to customers", "was polite and friendly", "ignored my question", "smiled and helped", "apologised"],
    ),
    "food": (
        ["the soup", "the breakfast", "the pizza", "the salad", "my dinner"],
        ["tasted bland", "was served cold", "needed salt and pepper", "was delicious and fresh", "had stale bread"],
    ),
}
CHINESE = {
    "delivery": (
        ["快递", "物流", "包裹", "送货", "快递员"],
        ["太慢了", "一直没收到", "发货延误", "单号查不到", "包装破损"],
    ),
    "battery": (
        ["电池", "续航", "充电器", "电量", "待机"],
        ["不耐用", "只有两小时", "充电发热", "掉电很快", "需要电源"],
    ),
    "staff": (["前台", "服务员", "经理", "客服", "店员"], ["态度恶劣", "热情礼貌", "不理顾客", "微笑接待", "耐心解答"]),
}
ODD_ANSWERS = [  # rows 402 to 407 of the table
    ("", ""),
    ("", "n/a"),
    ("", "!!!"),
    (
        "",
        "The battery drains overnight and holds no charge. Also the receptionist was rude to customers and ignored me.",
    ),
    ("", "Order ZX-4410 was mentioned by Pemberton."),
    ("", "=1+1 <b>the soup</b>"),
]
USUAL = ("delivery", "battery", "price", "staff")


def answers(count, subjects=USUAL, seed=0, parts=SUBJECTS):
    """Return rows of a subject and an answer on it."""
    draw, rows = random.Random(seed), []
    for number in range(count):
        subject = subjects[number % len(subjects)]
        things, remarks = parts[subject]
        clauses = [(draw.choice(things), draw.choice(remarks)) for _ in range(2)]
        if parts is CHINESE:
            rows.append((subject, "，".join(map("".join, clauses)) + "。"))
        else:
            rows.append((subject, ", and ".join(map(" ".join, clauses)).capitalize() + "."))
    return rows


def as_table(rows, start=0):
    """Spell rows as CSV. The subject is there as a letter, which tells the product nothing."""
    text = io.StringIO()
    lines = [(start + n, ("north", "south", "east")[n % 3], kind[:1], said) for n, (kind, said) in enumerate(rows)]
    csv.writer(text, lineterminator="\n").writerows([("id", "shop", "kind", "answer"), *lines])
    return text.getvalue()
