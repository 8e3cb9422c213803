gauntlet_module(export LAYER 6 DEPENDS base model settings archive report package program suite judge
  EMBED compare.py)
