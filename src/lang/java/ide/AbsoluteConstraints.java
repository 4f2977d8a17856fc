package org.netbeans.lib.awtextra;

/** A component's place. A negative side stands for the one that it prefers. */
public class AbsoluteConstraints {
    final int x, y, width, height;

    public AbsoluteConstraints(int x, int y) {
        this(x, y, -1, -1);
    }

    public AbsoluteConstraints(int x, int y, int width, int height) {
        this.x = x;
        this.y = y;
        this.width = width;
        this.height = height;
    }
}
