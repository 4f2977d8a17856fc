int slip(void) { return oops; }
