"""The pages that answer questions about odds. Each keeps its whole question in its address."""
