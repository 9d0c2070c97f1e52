"""Files for a print shop, a cutting machine, a virtual table and a browser."""
