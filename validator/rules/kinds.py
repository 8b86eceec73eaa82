"""Every rule kind, under the key that a ruleset gives it."""

from validator.rules.ban import Ban
from validator.rules.ban_combos import BanCombos
from validator.rules.ban_together import BanTogether
from validator.rules.classes import Classes
from validator.rules.color_identity import ColorIdentity
from validator.rules.commanders import Commanders
from validator.rules.companion import Companion
from validator.rules.copies import Copies
from validator.rules.count import Count
from validator.rules.exclusive import Exclusive
from validator.rules.legality import Legality
from validator.rules.note import Note
from validator.rules.only import Only
from validator.rules.points import Points
from validator.rules.ratio import Ratio
from validator.rules.restrict import Restrict
from validator.rules.rule import Rule
from validator.rules.shared import SharedValue
from validator.rules.slots import Slots
from validator.rules.sum import Sum
from validator.rules.team import Team
from validator.rules.tiers import Tiers
from validator.rules.unban import Unban
from validator.rules.values import Values
from validator.rules.within import Within

KINDS: dict[str, type[Rule]] = {
    "count": Count,
    "ratio": Ratio,
    "copies": Copies,
    "legality": Legality,
    "only": Only,
    "ban": Ban,
    "ban_together": BanTogether,
    "ban_combos": BanCombos,
    "restrict": Restrict,
    "unban": Unban,
    "commanders": Commanders,
    "color_identity": ColorIdentity,
    "companion": Companion,
    "values": Values,
    "shared": SharedValue,
    "slots": Slots,
    "classes": Classes,
    "points": Points,
    "sum": Sum,
    "tiers": Tiers,
    "within": Within,
    "exclusive": Exclusive,
    "team": Team,
    "note": Note,
}
