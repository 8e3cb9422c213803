gauntlet_module(source EMBED languages.yaml)
