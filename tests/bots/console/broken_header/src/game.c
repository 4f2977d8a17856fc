#include "slip.h"

int main(void) { return slip(); }
