package ttt_analyze.rewrite;

/** The opcodes that are needed by name. Each of a family is followed by those for the other kinds. */
final class Op {
    /** Ours: a place to jump to, which takes no room. */
    static final int LABEL = -1;

    static final int ICONST_0 = 3, BIPUSH = 16, SIPUSH = 17, LDC = 18, LDC_W = 19, LDC2_W = 20;
    static final int ILOAD = 21, ALOAD = 25, ILOAD_0 = 26, IALOAD = 46, SALOAD = 53;
    static final int ISTORE = 54, ASTORE = 58, ISTORE_0 = 59, IASTORE = 79, FASTORE = 81, DASTORE = 82;
    static final int AASTORE = 83, SASTORE = 86, POP = 87, POP2 = 88, DUP = 89, DUP2 = 92, SWAP = 95;
    static final int IADD = 96, IDIV = 108, LDIV = 109, IREM = 112, LREM = 113, INEG = 116, DNEG = 119;
    static final int IAND = 126, LAND = 127, LXOR = 131, IINC = 132, I2L = 133, F2I = 139, D2F = 144, I2S = 147;
    static final int FCMPL = 149, DCMPG = 152, IFEQ = 153, IFNE = 154, IF_ICMPEQ = 159, GOTO = 167, JSR = 168;
    static final int RET = 169, TABLESWITCH = 170, LOOKUPSWITCH = 171;
    static final int IRETURN = 172, FRETURN = 174, DRETURN = 175, RETURN = 177;
    static final int GETSTATIC = 178, PUTSTATIC = 179, GETFIELD = 180, PUTFIELD = 181;
    static final int INVOKEVIRTUAL = 182, INVOKESPECIAL = 183, INVOKESTATIC = 184, INVOKEINTERFACE = 185;
    static final int INVOKEDYNAMIC = 186, NEW = 187, NEWARRAY = 188, ANEWARRAY = 189, ARRAYLENGTH = 190;
    static final int ATHROW = 191, CHECKCAST = 192, INSTANCEOF = 193, MONITORENTER = 194, MONITOREXIT = 195;
    static final int WIDE = 196, MULTIANEWARRAY = 197, IFNULL = 198, IFNONNULL = 199, GOTO_W = 200;

    private Op() {}
}
