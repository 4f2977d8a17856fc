from recorded import free, good

# SNIPPET
