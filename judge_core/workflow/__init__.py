"""A question's way from plan, through evidence, analysis and checks, to an answer."""
