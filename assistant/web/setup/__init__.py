"""The technician's pages: cameras, the house's deck and its codes."""
