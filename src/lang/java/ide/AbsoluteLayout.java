package org.netbeans.lib.awtextra;

import java.awt.Component;
import java.awt.Container;
import java.awt.Dimension;
import java.awt.LayoutManager2;
import java.awt.Rectangle;
import java.util.LinkedHashMap;
import java.util.Map;

/** Puts each component where its constraints say. */
public class AbsoluteLayout implements LayoutManager2 {
    private final Map<Component, AbsoluteConstraints> places = new LinkedHashMap<>();

    private Rectangle boundsOf(Component component) {
        AbsoluteConstraints place = places.get(component);
        Dimension preferred = component.getPreferredSize();
        return new Rectangle(place.x, place.y, place.width < 0 ? preferred.width : place.width,
                place.height < 0 ? preferred.height : place.height);
    }

    @Override
    public void addLayoutComponent(Component component, Object place) {
        places.put(component, (AbsoluteConstraints) place);
    }

    @Override
    public void addLayoutComponent(String name, Component component) {}

    @Override
    public void removeLayoutComponent(Component component) {
        places.remove(component);
    }

    @Override
    public void layoutContainer(Container parent) {
        for (Component component : places.keySet()) component.setBounds(boundsOf(component));
    }

    @Override
    public Dimension preferredLayoutSize(Container parent) {
        Rectangle all = new Rectangle();
        for (Component component : places.keySet()) all.add(boundsOf(component));
        return new Dimension(all.x + all.width, all.y + all.height);
    }

    @Override
    public Dimension minimumLayoutSize(Container parent) {
        return preferredLayoutSize(parent);
    }

    @Override
    public Dimension maximumLayoutSize(Container parent) {
        return new Dimension(Integer.MAX_VALUE, Integer.MAX_VALUE);
    }

    @Override
    public float getLayoutAlignmentX(Container parent) {
        return 0;
    }

    @Override
    public float getLayoutAlignmentY(Container parent) {
        return 0;
    }

    @Override
    public void invalidateLayout(Container parent) {}
}
