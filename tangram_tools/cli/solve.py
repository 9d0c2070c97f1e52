from tangram_tools.app.figures import Answered
from tangram_tools.cli.answers import answering, verdict_line


def _with_pieces(answered: Answered) -> str:
    lines = [verdict_line(answered)]
    for piece in answered.answer.pieces:
        size = abs(piece.corners[1] - piece.corners[0])
        decimals = 3 + max(0, -int(f"{size:e}".partition("e")[2]))
        rounded = ((round(x, decimals) + 0.0, round(y, decimals) + 0.0) for x, y in piece.points)
        lines.append(f"  {piece.kind:<13} " + " ".join(f"({x:.12g}, {y:.12g})" for x, y in rounded))
    return "\n".join(lines)


command = answering(_with_pieces, "Find where the pieces go in each figure, and draw them with -o.")
