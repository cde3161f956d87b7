"""Templates, styles and scripts that several boards share. A board names a part in `Board.shares`."""
