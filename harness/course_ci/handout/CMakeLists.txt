gauntlet_module(handout SMALL EMBED templates/index.html templates/problem.html templates/handout.css)
