"""Small invented editions of the Comprehensive Rules, in the real format.

OLD -> TRANSLATED: Fateseal is added, so Scry moves from 701.3 to 701.4; 714.4 is reworded, and its Chinese
follows; 509.2 (damage assignment order) is removed; 802.1 is reworded, and its Chinese does not follow.
TRANSLATED -> NEWEST, which has no Chinese: 704.5b is added, so the old 704.5b becomes 704.5c; 605.1a is
reworded; Ward is added. The Chinese 115.1 always cites the wrong rule.
"""

from datetime import date
from itertools import pairwise

from judge_core.documents.cr.changes import compare

OLD = date(2024, 9, 20)
TRANSLATED = date(2025, 6, 6)
NEWEST = date(2026, 8, 7)


def _rules(edition):
    """(number, English, Chinese); a line break starts another paragraph."""
    later, newest = edition >= TRANSLATED, edition >= NEWEST
    scry = "701.4" if later else "701.3"
    rows = [
        ("1.", "Game Concepts", "游戏概念"),
        ("100.", "General", "总则"),
        ("100.1.", "This booklet covers every game between two or more people.", "本手册涵盖两人或更多人的所有游戏。"),
        ("100.1a", "A duel seats exactly two people.", "对决恰好有两人入座。"),
        (
            "100.2.",
            "Everyone brings a deck of at least 60 cards.\nA smaller deck is allowed only in a draft.\n"
            "Example: Dandân’s owner brings 59 cards and can’t begin.",
            "每人携带一副至少60张的套牌。\n只有在轮抽中才允许更小的套牌。\n例如：某人只带了59张牌，便不能开始。",
        ),
        ("115.", "Targets", "目标"),
        (
            "115.1.",
            "A spell names its targets while it is being cast. See rule 601.1.",
            "咒语于施放时指明其目标。参见规则605.1。",
        ),
        ("5.", "Turn Structure", "回合结构"),
        ("509.", "Declare Blockers Step", "宣告阻挡者步骤"),
        ("509.1.", "The defender picks which untapped creatures block.", "防御方挑选哪些未横置的生物进行阻挡。"),
        not later
        and ("509.2.", "The attacker lines up the blockers in a damage assignment order.", "攻击方排出伤害分配顺序。"),
        ("6.", "Spells, Abilities, and Effects", "咒语、异能和效应"),
        ("601.", "Casting Spells", "施放咒语"),
        (
            "601.1.",
            "Casting puts a card on the stack, and then its costs are paid.",
            "施放是将牌放进堆叠，然后支付其费用。",
        ),
        ("605.", "Mana Abilities", "法术力异能"),
        ("605.1.", "Mana abilities skip the stack.", "法术力异能不使用堆叠。"),
        (
            "605.1a",
            "An ability that could make mana, such as {T}: Add {G}, is a mana ability if it has no target"
            + (" and moves no card out of a library." if newest else "."),
            "可能产生法术力的异能，例如{T}：加{G}，如果没有目标，便是法术力异能。",
        ),
        ("7.", "Additional Rules", "附加规则"),
        ("701.", "Keyword Actions", "关键字动作"),
        ("701.1.", "Some verbs have a special sense in this game.", "一些动词在本游戏中有特殊含义。"),
        ("701.2.", "Exile", "放逐"),
        ("701.2a", "Exiling a thing sets it aside in the exile zone.", "放逐某物是将其搁置到放逐区。"),
        later and ("701.3.", "Fateseal", "论命"),
        later
        and ("701.3a", "Fatesealing rearranges what an opponent will draw next.", "论命会重排对手接下来要抓的牌。"),
        (f"{scry}.", "Scry", "占卜"),
        (
            f"{scry}a",
            "A player who scries peeks at their top cards and may bury any of them.",
            "占卜的牌手检视其牌库顶的牌，且可以将其中任意张置底。",
        ),
        ("702.", "Keyword Abilities", "关键字异能"),
        ("702.1.", "A keyword is short for a longer ability.", "关键字是较长异能的简称。"),
        ("702.2.", "Deathtouch", "死触"),
        ("702.2a", "Any damage from a source with deathtouch is lethal.", "具有死触的来源造成的任何伤害都是致命的。"),
        ("702.3.", "Trample", "践踏"),
        ("702.3a", "Trample matters only while a creature attacks.", "践踏只在生物攻击时有用。"),
        (
            "702.3b",
            "Once each blocker has lethal damage, a trampler may send the rest to the player. See rule 702.2.\n"
            "Example: A 5/5 trampler blocked by a 2/2 may send 3 damage through.",
            "每个阻挡者都分到致命伤害后，践踏生物可以将其余伤害分给牌手。参见规则702.2。\n"
            "例如：5/5的践踏生物被2/2阻挡，可以让3点伤害穿过。",
        ),
        newest and ("702.4.", "Ward", None),
        newest and ("702.4a", "Ward counters whatever aims at this permanent unless its toll is paid.", None),
        ("704.", "State-Based Actions", "状态动作"),
        ("704.1.", "The game tidies itself before anyone gets priority.", "在任何人得到优先权之前，游戏会自行整理。"),
        ("704.2.", "All of the tidying happens at once.", "所有整理同时发生。"),
        ("704.5.", "These are the things that get tidied:", "需要整理的事项如下："),
        ("704.5a", "Whoever is at 0 life or below has lost.", "生命为0或更少者输掉游戏。"),
        newest and ("704.5b", "An empty siege goes to the graveyard.", None),
        ("704.5c" if newest else "704.5b", "A token away from the battlefield vanishes.", "不在战场上的衍生物会消失。"),
        ("714.", "Saga Cards", "传纪牌"),
        ("714.1.", "A Saga tells its story with lore counters.", "传纪以学问指示物讲述其故事。"),
        (
            "714.4.",
            f"A Saga {'with one or more chapter abilities ' * later}is sacrificed once its story is over.",
            f"{'具有章节异能的' * later}传纪在故事结束后便被牺牲。",
        ),
        ("8.", "Multiplayer Rules", "多人游戏规则"),
        ("802.", "Attack Multiple Players Option", "攻击复数牌手模式"),
        (
            "802.1.",
            f"Each attacker picks a player{', battle,' * later} or planeswalker to attack.",
            "每个攻击者各挑选一位牌手或鹏洛客来攻击。",
        ),
    ]
    return [row for row in rows if row]


def _glossary(edition):
    """(English entry, Chinese entry)."""
    scry = "701.4" if edition >= TRANSLATED else "701.3"
    rows = [
        (
            "Deathtouch\nA keyword that makes any damage lethal. See rule 702.2.",
            "死触\n使任何伤害致命的关键字。参见规则702.2。",
        ),
        (
            "Exile\n1. A zone for things set aside.\n2. To put a thing there. See rule 701.2.",
            "放逐\n1. 搁置物件的区域。\n2. 将某物放到该处。参见规则701.2。",
        ),
        ("Saga\nAn enchantment that tells a story. See rule 714.", "传纪\n讲述故事的结界。参见规则714。"),
        (f"Scry\nTo peek at your next cards. See rule {scry}.", f"占卜\n检视你接下来的牌。参见规则{scry}。"),
        ("Trample\nA keyword that lets damage through. See rule 702.3.", "践踏\n让伤害穿过的关键字。参见规则702.3。"),
    ]
    if edition >= NEWEST:
        rows.append(("Ward\nA keyword that charges a toll. See rule 702.4.", None))
    return rows


def cr_text(edition=NEWEST, language="en", effective=None):
    """One edition's text. `effective` prints another date on it, as for an upcoming edition."""
    day = effective or edition
    if language == "en":
        dated = f"These rules are effective as of {day:%B} {day.day}, {day.year}."
        front = ["Magic: The Gathering Comprehensive Rules", dated, "Introduction", "Invented for tests.", "Contents"]
        glossary, credits = "Glossary", "Credits"
        rules = [(number, en) for number, en, _ in _rules(edition)]
        terms = [en for en, _ in _glossary(edition)]
    else:
        dated = f"此规则于{day.year}年{day.month}月{day.day}日起生效。"
        front = ["万智牌完整规则", dated, "前言", "为测试而编写。", "目录"]
        glossary, credits = "词汇表", "版权信息"
        rules = [(number, zh) for number, _, zh in _rules(edition) if zh]
        # The real Chinese glossary is not in the English order either.
        terms = [zh for _, zh in reversed(_glossary(edition)) if zh]
    contents = "\n".join(f"{number} {text}" for number, text in rules if number[:-1].isdigit())
    body = [f"{number} {text}" for number, text in rules]
    return "\n\n".join([*front, contents, glossary, credits, *body, glossary, *terms, credits, dated]) + "\n"


def cr_files():
    """File name to bytes: three English editions, and the Chinese of the first two."""
    held = [(OLD, "en"), (OLD, "zh"), (TRANSLATED, "en"), (TRANSLATED, "zh"), (NEWEST, "en")]
    return {f"{day:%Y%m%d}_{language.title()}.txt": cr_text(day, language).encode() for day, language in held}


def steps_of(editions):
    """Every change from one edition to the next."""
    return [change for pair in pairwise(map(editions.versions, editions.dates)) for change in compare(*pair)]
