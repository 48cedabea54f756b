"""Mail, without what it quotes or signs off with."""
