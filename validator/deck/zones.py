"""The zones that every format has. A ruleset can add others."""

Zones = tuple[str, ...]

MAIN, SIDEBOARD, COMMANDER, COMPANION = "main", "sideboard", "commander", "companion"
IGNORED = "ignored"

STANDARD_ZONES: Zones = (COMMANDER, MAIN, SIDEBOARD, COMPANION)
DECK_ZONES: Zones = (COMMANDER, MAIN)
