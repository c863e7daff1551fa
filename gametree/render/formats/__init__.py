"""A drawing as SVG, PNG, PDF or TikZ, and a scene as DOT."""
