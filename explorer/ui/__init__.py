"""The pages, their link state, and the live component that shows them."""
