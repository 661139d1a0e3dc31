from tablee.core.lesson import Lesson

LESSONS = [
    Lesson("starting", None, ["weak-expedition"], None, None, None),
    Lesson("wagers", None, ["early-number"], None, None, None),
    Lesson("climbing", None, ["locked-out"], None, None, None),
    Lesson("discards", None, ["gift", "thrown-away"], None, None, None),
    Lesson("piles", None, ["missed-card", "idle-draw"], None, None, None),
    Lesson("turns", None, ["timing", "missed-play"], None, None, None),
]
