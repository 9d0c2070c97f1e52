from tangram_tools.cli.answers import answering, one_line

command = answering(one_line, "Say whether the seven pieces can make each figure, and if not, why.")
