"""Numbers in, numbers out. Every solver minimizes RSS(b) + λ·P(b), with no ½ and no 1/n."""
