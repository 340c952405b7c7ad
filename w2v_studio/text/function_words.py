"""Short stop lists of articles, pronouns, prepositions and auxiliary verbs.

They keep every negation, and words of degree such as "too" and "very", since those change what an answer means.
"""

from collections.abc import Collection, Sequence

FUNCTION_WORDS = {
    "en": """
        a an the this that these those i me my myself we us our ours you your yours he him his she her hers it its
        itself they them their theirs who whom whose which what i'm i've i'll i'd we're we've we'll you're you've he's
        she's it's they're they've that's there's am is are was were be been being have has had having do does did
        will would shall should can could may might must and or but if because as so than then while when where of at
        by for with about into onto from to in on there here also
    """,
    "zh": """
        的 地 得 了 着 著 过 過 吗 嗎 呢 吧 啊 呀 哦 嘛 啦 是 在 和 与 與 及 或
        或者 而 而且 但 但是 因为 因為 所以 如果 就 也 都 还 還 又 把 被 给 給 对 對 从 從 向
        于 於 以 为 為 之 其 我 你 您 他 她 它 我们 我們 你们 你們 他们 他們 她们 它们 这 這 那
        这个 這個 那个 那個 这些 這些 那些 这样 這樣 那样 个 個 一个 一個 等
    """,
    "de": """
        der die das den dem des ein eine einen einem einer eines ich mich mir du dich dir er ihn ihm sie ihr es wir uns
        euch ihnen sich man mein meine sein seine ihre unser unsere dieser diese dieses bin bist ist sind war waren
        habe hat haben hatte hatten wird werden wurde wurden und oder aber dass weil wenn als wie so auch an am auf aus
        bei beim für in im mit nach von vom vor zum zur über um
    """,
    "es": """
        el la los las lo un una unos unas yo me mi mis tú te tu tus él ella ellos ellas le les se su sus nos nosotros
        este esta esto estos estas ese esa eso es son era fue ser está están estaba he ha han había y e o u pero que
        porque si como cuando donde a al de del en con por para desde hasta sobre también
    """,
    "fr": """
        le la les l' un une des du de d' au aux je j' me m' moi tu te t' toi il elle on nous vous ils elles lui leur
        leurs se s' y en ce c' cet cette ces ça mon ma mes ton ta tes son sa ses notre nos votre vos qui que qu' dont
        où suis es est sommes êtes sont était été être ai as a avons avez ont avait et ou mais car si comme donc à dans
        par pour sur avec chez aussi
    """,
    "it": """
        il lo la i gli le l' un uno una un' io mi tu ti lui lei noi ci c' voi vi loro si mio mia suo sua nostro questo
        questa quello quella che chi cui sono è era essere ho ha abbiamo hanno e ed o ma se perché come di d' del della
        dei delle dell' a ad al alla ai all' da dal dalla dall' in nel nella nell' su sul sulla sull' con per tra anche
    """,
    "pt": """
        o a os as um uma uns umas eu me meu minha tu te ele ela eles elas lhe se seu sua nós nos você este esta isto
        esse essa isso que quem é são era foi ser está estão tem têm e ou mas porque como quando onde de do da dos das
        em no na nas ao à por pelo pela para com também
    """,
}

_JUDGED_WORDS, _FEWEST_ENGLISH = 50, 8
# Headlines and brief answers have few function words. These words, which other languages lack, are sought further down.
_ONLY_ENGLISH = frozenset(
    """
    the and with from this that are have has not too very you would after more than says nothing none good great poor
    better easy slow small high low price cost cheap expensive quality delivery shipping staff friendly helpful people
    """.split()
)
_SEARCHED_WORDS, _FEWEST_ONLY_ENGLISH = 300, 3


def is_english(commonest: Sequence[str], stop_words: Collection[str]) -> bool:
    """Say whether a text is English, by the function words among its commonest words and those that it left out."""
    words = {*(word.lower() for word in commonest[:_JUDGED_WORDS]), *stop_words}
    found = {language: len(words.intersection(listed.split())) for language, listed in FUNCTION_WORDS.items()}
    signs = _ONLY_ENGLISH.intersection(word.lower() for word in commonest[:_SEARCHED_WORDS])
    has_enough = found["en"] >= _FEWEST_ENGLISH or len(signs) >= _FEWEST_ONLY_ENGLISH
    return has_enough and found["en"] == max(found.values())
