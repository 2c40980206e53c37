exec satoku solve
