from tablee.core.lesson import Lesson

LESSONS = [
    Lesson("crystals", None, ["missed-crystal"], None, None, None),
    Lesson("threats", None, ["threat"], None, None, None),
    Lesson("runs", None, ["opening"], None, None, None),
    Lesson("tokens", None, ["token"], None, None, None),
    Lesson("portal", None, ["hand", "position"], None, None, None),
]
