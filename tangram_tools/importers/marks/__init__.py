"""From the marks on a page, traced or drawn, to figures. Pictures and drawings share this."""
