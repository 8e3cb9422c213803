gauntlet_module(repair EMBED edit_switch.h try_edits.py)
