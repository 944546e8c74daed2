"""Yes and no, as people and their spreadsheets write them."""

YES = ("yes", "y", "ja", "j", "x", "1", "1.0", "1,0", "true", "wahr")
NO = ("no", "n", "nein", "0", "0.0", "0,0", "false", "falsch")

VERDICTS = dict.fromkeys(YES, True) | dict.fromkeys(NO, False)
SHIFTER_VERDICTS = VERDICTS | {"shifter": True} | dict.fromkeys(("nonshifter", "no shifter", "non-shifter"), False)
