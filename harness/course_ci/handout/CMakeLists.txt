gauntlet_module(handout EMBED templates/index.html templates/problem.html templates/handout.css)
