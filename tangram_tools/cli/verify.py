from tangram_tools.cli.answers import answering, verdict_line

command = answering(verdict_line, "Say whether the pieces can make each figure, and if not, why.")
