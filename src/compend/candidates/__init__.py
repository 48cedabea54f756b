"""What can stand in a summary. These rules go into the problem, so a solver's bound stays true."""
