"""English words that carry grammar rather than content. The list is model-written."""

# Words of opinion and negation ("good", "not", "never") are left out on purpose.
ENGLISH = frozenset(
    """
    a about above across after again against all along also although am among an and another any
    are around as at be because been before being below between both but by can could did do does
    doing down during each either even ever every few for from had has have having he her here hers
    herself him himself his how however i if in into is it its itself just many may me might more
    most much must my myself now of off on once one only onto or other others our ours ourselves
    out over own per said same say says shall she should since so some still such than that the
    their theirs them themselves then there these they this those though through thus to too toward
    towards under until up upon us very via was we were what when where whether which while who whom
    whose why will with within would yet you your yours yourself
    i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's he'd he'll she's she'd
    she'll it's it'll they're they've they'd they'll that's there's here's what's who's let's
    """.split()
)
