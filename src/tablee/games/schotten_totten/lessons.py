from tablee.core.lesson import Lesson

LESSONS = [
    Lesson("formations", None, ["spoilt-side", "missed-formation"], None, None, None),
    Lesson("committing", None, ["missed-wait"], None, None, None),
    Lesson("cards", None, ["spent-card"], None, None, None),
    Lesson("claims", None, ["missed-stone", "given-stone"], None, None, None),
    Lesson("stones", None, ["wrong-stone"], None, None, None),
]
