import no_such_module

input(no_such_module.GREETING)
