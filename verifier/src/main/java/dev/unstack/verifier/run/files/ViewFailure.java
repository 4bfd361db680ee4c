package dev.unstack.verifier.run.files;

import java.io.IOException;

/** A view could not do its job, for instance on a full disk. Its run says nothing about the program. */
public final class ViewFailure extends IOException {
    private static final long serialVersionUID = 1;

    ViewFailure(String message) {
        super(message);
    }
}
