gauntlet_module(course LAYER 7
  DEPENDS base model settings encoding archive report intake pages program suite judge stress)
