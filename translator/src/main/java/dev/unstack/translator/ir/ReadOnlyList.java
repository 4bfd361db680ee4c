package dev.unstack.translator.ir;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.RandomAccess;

/**
 * A list that only the IR itself can change. It is handed out as it is, with no copy or wrapper, and under its own
 * name so that calls to it bind statically even in a cold JVM.
 *
 * @param <T> the type of the elements
 */
public final class ReadOnlyList<T> extends AbstractList<T> implements RandomAccess {
    private static final Object[] EMPTY = {};

    private Object[] elements;
    private int size;

    ReadOnlyList() {
        elements = EMPTY;
    }

    ReadOnlyList(int capacity) {
        elements = new Object[capacity];
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean isEmpty() {
        return size == 0;
    }

    @Override
    @SuppressWarnings("unchecked") // Only append and put store elements, and both take a T.
    public T get(int index) {
        if (index >= size) {
            throw new IndexOutOfBoundsException(index);
        }
        return (T) elements[index];
    }

    @Override
    public Iterator<T> iterator() {
        return new Iterator<>() {
            private int next;

            @Override
            public boolean hasNext() {
                return next < size;
            }

            @Override
            public T next() {
                if (next >= size) {
                    throw new NoSuchElementException();
                }
                return get(next++);
            }
        };
    }

    void append(T element) {
        if (size == elements.length) {
            Object[] larger = new Object[Math.max(2, size * 2)];
            System.arraycopy(elements, 0, larger, 0, size);
            elements = larger;
        }
        elements[size++] = element;
    }

    void put(int index, T element) {
        elements[index] = element;
    }

    void truncate(int newSize) {
        Arrays.fill(elements, newSize, size, null);
        size = newSize;
    }
}
