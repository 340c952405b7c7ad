"""Words that say nothing of what a row is about. Themes are neither made of them nor named after them."""

from collections.abc import Collection, Sequence

from w2v_studio.text.function_words import FUNCTION_WORDS

# Unlike a stop list for training, these hold negations, words of degree and number, and verbs that go with anything.
_GENERAL_WORDS = """
    no not nor never none nothing nobody neither either yes don't doesn't didn't isn't aren't wasn't weren't
    won't wouldn't
    can't cannot couldn't shouldn't haven't hasn't hadn't ain't dont doesnt didnt isnt cant wont im ive thats n't s t m
    d ll re ve don doesn didn isn ca wo you'll you'd they'll they'd it'll let's what's here's who's
    all any anything anyone anybody anywhere anyway some something someone somebody somewhere somewhat sometimes somehow
    every everything everyone everybody each both other others another such same own else etc whatever whether whole
    more most less least much many few several lot lots bit little enough too very really quite rather pretty fairly
    just only even still yet already ever always often usually again once twice almost nearly actually basically simply
    definitely certainly probably maybe perhaps especially extremely highly totally absolutely completely overall truly
    however though although unless until till since whereas therefore thus hence otherwise instead besides moreover
    how why now today yesterday ago soon later far away well like likely plus per via vs versus
    up down out off over under above below after before during through throughout between among against within without
    upon across along around toward towards beyond behind near despite regarding including according back together
    one ones two three four five six seven eight nine ten first second third last next half hundred thousand million
    billion millions get gets got gotten getting go goes going gone went come comes came coming make makes made making
    take takes took taken taking give gives gave given giving put puts putting let lets doing done keep keeps kept
    say says said saying tell told think thinks thought know knows knew known want wants wanted need needs needed
    seem seems seemed see seen saw find finds found try tried trying use uses used using able ought become became
    thing things stuff way ways kind sort fact please thanks thank oh ok okay hi hello mr mrs ms rt
    himself herself themselves ourselves yourself mine thereof therein herewith hereby heretofore hereafter
    不 没 没有 沒有 不是 不会 不能 不要 不用 不了 不太 不够 不到 很 非常 太 挺 比较 有点 有些 特别 十分 相当
    最 更 真 真的 真是 实在 确实 绝对 完全 基本 基本上 总体 总的来说 整体 总之 稍微 一点 一些 一下 一样 一直
    一定 一次 一天 一本 一种 一起 一切 很多 许多 不少 好多 太多 已经 现在 当时 以前 以后 后来 之后 今天 昨天
    时候 这次 下次 上次 每次 第一次 第二天 开始 最后 结果 觉得 感觉 感到 认为 知道 发现 看到 以为 希望 需要 应该
    可能 可以 能够 好像 居然 竟然 根本 简直 其实 本来 原来 估计 东西 事情 方面 地方 情况 大家 自己 本人 个人
    别人 朋友 就是 还是 也是 都是 还有 还要 还会 还算 只有 只能 只是 算是 这本 本书 这家 这款 这种 那种 出来
    起来 下来 进行 有个 两个 几个 几页 几本 几天 几次 唯一 暂时 目前 主要 什么 怎么 为什么 没什么 说是 看看 看过
    看着 买来
"""

# These say how or when a thing was, and not what. "Great battery" is about the battery, so they count for less.
VAGUE_WORDS = frozenset(
    """
    good great excellent nice fine best better awesome amazing fantastic wonderful perfect perfectly superb outstanding
    terrific incredible decent cool bad poor worse worst terrible horrible awful sucks love loved loves liked hate
    happy pleased satisfied impressed impressive disappointed disappointing unhappy star stars product products
    time times day days week weeks month months year years finally recently tonight people works working
    comment comments complaint complaints pros cons
    不错 很好 挺好 还好 还行 不好 很差 太差 一般 满意 失望 喜欢 很棒 糟糕 郁闷 不爽 值得 好好 最好 遗憾 方便
    麻烦 容易 漂亮 后悔
    """.split()
)

NEGATIONS = frozenset(
    """
    no not never nothing without cannot n't don't doesn't didn't isn't wasn't aren't weren't won't wouldn't can't
    couldn't dont doesnt didnt isnt cant wont 不 没 没有 不是 不会 不能 不太 不够 沒 沒有 不會 不夠
    """.split()
)
EXCESSES = frozenset("too 太".split())  # like a negation, each makes a complaint of the word after it

_JUDGED_WORDS, _WORDS_FOR_SCRIPT = 50, 3000
_TRADITIONAL_SIGNS = frozenset("沒有 還是 這個 我們 還 這 會".split())


def empty_words(commonest: Sequence[str], stop_words: Collection[str] = ()) -> frozenset[str]:
    """Return the empty words of English and Chinese, and those of the language that these commonest words are in."""
    import stopwordsiso

    judged = {*(word.lower() for word in commonest[:_JUDGED_WORDS]), *stop_words}
    english = {*FUNCTION_WORDS["en"].split(), *_GENERAL_WORDS.split()}
    # The package's English list holds words such as "computer" and "help", and so is not used.
    others = {code: stopwordsiso.stopwords(code) for code in sorted(stopwordsiso.langs() - {"en"})}
    likeliest = max([english, *others.values()], key=lambda words: len(judged & words))
    words = {*english, *FUNCTION_WORDS["zh"].split(), *others["zh"], *likeliest}
    if not _TRADITIONAL_SIGNS.isdisjoint(commonest[:_WORDS_FOR_SCRIPT]):
        import opencc

        words.update(opencc.OpenCC("s2tw").convert(" ".join(words)).split())
    return frozenset(words)
