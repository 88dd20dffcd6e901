"""Replies as a model would write them."""

CONCLUSION = "The outcome is settled thus."
REASONING = "Reasoned step by step."
AGREES = {
    "status": "PASS",
    "card_check": "PASS",
    "rule_check": "PASS",
    "citation_check": "PASS",
    "evidence_check": "PASS",
    "notes": "",
}


def reply(*quotes, verdict=None, **changes):
    """A reply that cites each (ref, text) and is sure of itself."""
    analysis = {
        "conclusion": CONCLUSION,
        "reasoning": REASONING,
        "confidence": "certain",
        "cited_rules": [ref for ref, _ in quotes],
        "cited_cards": [],
        "quotes": [{"ref": ref, "text": text} for ref, text in quotes],
        "assumptions": [],
        "needs_more_evidence": None,
    }
    return {"analysis": analysis | changes, "verdict": AGREES | (verdict or {})}


def quoting_first_rule(request):
    """A good reply to whatever was asked."""
    ref, _, rest = request.text.partition('<rule ref="')[2].partition('"')
    return reply((ref, rest.partition(">")[2].partition("<")[0][:80]))
