import copy


def apply_edits(deck, edits):
    """A structured deck with the edits applied, as a site's developer would write it."""
    deck = copy.deepcopy(deck)
    for edit in edits:
        _, _, zone, index = edit["path"].split("/")
        entry = deck[zone][int(index)]
        if edit["action"] == "replace":
            entry["name"] = edit["to"]
            continue
        entry["count"] -= edit["count"]
        if edit["action"] == "label":
            deck[zone].append(entry | {"count": edit["count"], "labels": [edit["to"]]})
        if edit["action"] == "move":
            deck.setdefault(edit["to"], []).append(entry | {"count": edit["count"]})
    return {zone: [entry for entry in entries if entry["count"]] for zone, entries in deck.items()}
