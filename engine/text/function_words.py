"""Words that are about nothing.

Statistics find most of these in any language. The lists are for the small corpus, in which "the"
and its main subject are equally common.
"""

import numpy as np

from engine.text.rows import Flags, Integers, Rows, code_points
from engine.text.vocabulary import Vocabulary

# A list applies when its words are this much of the text, since German "war" is English too.
_LEAST_SHARE = 0.1

# In a language without a list, they are the short words that most texts hold.
_SHORT_WORD = 4
_FEWEST_TEXTS = 10
_FEWEST_LISTED = 12  # fewer may be chance: Finnish "on" is French too

_CHINESE_PARTICLES = "[的了是吗嗎呢吧这這]"

_LISTS = {
    "English": """
        a about above across actually after again against all almost along already also although
        always am among an and another any anybody anyone anything are aren around as at away back
        be because been before being below between both but by came can cannot come could couldn
        did didn do does doesn doing don done down during each either else enough etc even ever
        every everyone everything few for from further get gets getting go goes going got had hadn
        has hasn have haven having he her here hers herself him himself his how however i if in
        into is isn it its itself just least less let like ll made make makes many may maybe me
        might more most much must my myself neither never no nor not nothing now of off often oh on
        once one ones only onto or other others our ours ourselves out over own per perhaps please
        quite rather re really s said same say saying says see seem seems several shall she should
        shouldn since so some someone something still such t take than thank thanks that the their
        theirs them themselves then there therefore these they thing things think this those though
        through thus to too toward towards two under until up upon us use used using ve very via
        want was wasn way we well were weren what whatever when where whether which while who whom
        whose why will with within without would wouldn writes wrote yes yet you your
        yours yourself
    """,
    "French": """
        à après au aussi aux avait avec bien c ce ces cette comme d dans de des deux dont du elle
        elles en entre est et été être fait il ils j je l la le les leur leurs lui mais me même n ne
        nous on ont ou où par pas plus pour qu que qui s sa sans se ses si son sont sur tous tout
        très un une vous y a
    """,
    "German": """
        aber als am an auch auf aus bei bis da das dass dem den der des die diese dieser doch durch
        ein eine einem einen einer er es für haben hat hatte ich ihr ihre im in ist kann man mehr
        mit nach nicht noch nur oder schon sehr sein seine sich sie sind so über um und vom von vor
        war was wenn werden wie wir wird wurde zu zum zur
    """,
    "Spanish": """
        a al como con cuando de del desde el él ella en entre era es esta está este fue ha han hasta
        hay la las le les lo los más me mi muy no nos o para pero por porque que qué se ser si sin
        sobre son su sus también todo un una y ya yo
    """,
    "Portuguese": """
        a à ao aos as com como da das de do dos e é ela ele em entre está eu foi já mais mas muito
        na não nas no nos o os ou para pela pelo por que são se sem ser seu sua também tem um uma
    """,
    "Italian": """
        a ai al alla anche che ci come con da dal dalla degli dei del dell della delle di e è ed gli
        ha hanno i il in l la le lo ma mi nel nella non o per più questo se si sono su sua sul suo
        tra un una
    """,
    "Dutch": """
        aan al als bij dan dat de deze die dit door een en er had hebben heeft het hij ik in is je
        maar met naar niet nog of om ook op over te tot uit van voor was wat we werd wordt ze zijn
    """,
    "Slovenian": """
        a ali bi bil bila bilo bo bodo da do ga in iz je jih jo k kar ker ki ko kot lahko med na ne
        ni o ob od pa po pri s se sem si smo so sta še ta tako ter to tudi v z za zaradi že
    """,
    "Russian": """
        а без бы был была были было быть в во вот все вы да для до его ее её если есть еще ещё же за
        и из или их к как когда который которые мне мы на не нет но о об он она они от по после при
        с со так также то только у уже что чтобы это этого этот я
    """,
    "Arabic": """
        أن إن أو أي إلى الى التي الذي بعد بين ثم حتى ذلك على عن عند غير في قبل قد كان كانت كل كما لا
        لم لن ما مع من منذ هذا هذه هو هي و وفي وقد
    """,
    "Hindi": """
        अपने इस उस एक और कर करने का कि किया की के को गया गई जो तक तो था थी थे नहीं ने पर बाद भी में
        यह या रहा रही रहे लिए वह साथ से ही हुआ हुई हुए है हैं हो
    """,
}


def function_words(vocabulary: Vocabulary, terms: Rows, counts: Integers) -> Flags:
    """Which terms are function words, numbers or single letters, given their counts by text."""
    spellings = vocabulary.spellings()

    def symbols_like(pattern: str) -> Integers:
        return spellings.sums(vocabulary.alphabet.matching(pattern)[spellings.values])

    uses = np.zeros(len(vocabulary), counts.dtype)
    np.add.at(uses, terms.values, counts)  # `bincount` would first copy both at twice the width
    found = _listed(vocabulary, uses)
    if found.sum() < _FEWEST_LISTED and len(terms) >= _FEWEST_TEXTS:
        widespread = np.bincount(terms.values, minlength=len(vocabulary)) > len(terms) / 2
        found |= widespread & (spellings.lengths <= _SHORT_WORD) & (symbols_like(r"\p{Han}") == 0)
    found |= symbols_like(r"[^\d\p{Hiragana}\p{M}]") == 0
    found |= symbols_like(_CHINESE_PARTICLES) > 0
    found |= spellings.lengths == 1
    return found


def _listed(vocabulary: Vocabulary, uses: Integers) -> Flags:
    found = np.zeros(len(uses), np.bool_)
    for words in _LISTS.values():
        terms = vocabulary.locate(code_points([words]).values).terms
        terms = terms[terms >= 0]
        if uses[terms].sum() >= _LEAST_SHARE * uses.sum():
            found[terms] = True
    return found
