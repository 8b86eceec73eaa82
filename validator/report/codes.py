"""Every finding code. They are public: add to them, and never rename or remove one."""

# An error with one of these codes leaves the verdict open: no rule is certainly broken.
UNDETERMINED = {
    "unknown_card": "No card has this name, ID or printing, or several do.",
    "unreadable_line": "A line or another part of the file was not read, and may be a card.",
    "invalid_count": "A count is zero, negative, fractional or not a number.",
    "commander_unknown": "The list does not say which card is the commander.",
    "ambiguous_reading": "The list can be read in two ways, and the verdict depends on which.",
    "unknown_card_rule": "A card has a deck-building ability that the ruleset cannot check.",
    "unreadable_entry": "In a batch, this entry could not be read or judged.",
    "empty_decklist": "In a batch, this entry has no decklist.",
}

BROKEN_RULES = {
    "too_few_cards": "The deck, a zone or a kind of card is below its minimum.",
    "too_many_cards": "The deck, a zone or a kind of card is above its maximum.",
    "too_many_copies": "A card has more copies than the format or its own text allows.",
    "restricted": "A restricted card has more than one copy.",
    "banned": "A card is banned, everywhere or in the zone that holds it.",
    "banned_together": "Cards that may not share a deck do.",
    "not_legal": "A card is outside the format's card pool.",
    "not_released": "A card is not out yet.",
    "printing_not_legal": "The card is legal, but not in the printing that the list names.",
    "not_allowed": "A card fails a condition that every card of its kind must meet.",
    "not_a_card": "A line names a token, an emblem, an art card or a meld result.",
    "not_in_pool": "The deck has more of a card than the submitted pool.",
    "missing_commander": "No card of the list can be the commander.",
    "invalid_commander": "This card cannot be a commander.",
    "invalid_commander_pair": "These two cards cannot be commanders together.",
    "too_many_commanders": "There are more commanders than the format allows.",
    "invalid_signature_spell": "A signature spell is missing, extra or of the wrong colors.",
    "outside_color_identity": "A card does not fit the commander's color identity.",
    "invalid_companion": "This card cannot be the companion, or there are several.",
    "companion_condition": "The deck does not meet its companion's condition.",
    "too_few_values": "The deck has too few different colors, types or other values.",
    "too_many_values": "The deck has too many different colors, types or other values.",
    "value_not_allowed": "A card has a type, keyword or other value that the format lacks.",
    "value_not_shared": "Too few cards share one creature type or other value.",
    "slots_mismatch": "A slot is short of cards, or a card is left without a slot.",
    "classes_unbalanced": "Classes that must be equal in size are not.",
    "too_many_points": "The deck spends more points than it has.",
    "above_tier": "The deck has more of a kind of card than its bracket or tier allows.",
    "shared_between_decks": "A card is in more decks of a team, or of the event, than it may be.",
    "wrong_team_size": "The deck's team has too few or too many decks.",
}

REMARKS = {
    "note": "The ruleset has a remark on this deck or these parameters.",
    "label_conflict": "The player's label contradicts the class that the format gives a card.",
    "label_suggested": "Labels on these cards would balance the classes.",
    "printing_mismatch": "The printing or ID is another card's; the name was used.",
    "resolved_by_printing": "The name is unknown; the printing or ID identified the card.",
    "header_read": "Lines without a count were read as headers or titles.",
    "ambiguous_line": "A line could be read in two ways; the message says which was taken.",
    "zone_inferred": "A blank line or a card's place decided its zone.",
    "commander_inferred": "The commander was not marked, and was found by its place or its colors.",
    "cards_ignored": "Cards outside the deck, such as a maybeboard, were left out.",
    "custom_card_used": "A card was judged by the definition that came with the request.",
    "sheet_not_read": "A workbook has further tabs, which were not read.",
    "duplicate_registration": "In a batch, the same player has several entries.",
    "resubmission_unclear": "The entry counts in place of another, and the choice is in doubt.",
    "team_not_checked": "A rule between a team's decks could not be applied in full.",
}

CODES = UNDETERMINED | BROKEN_RULES | REMARKS
