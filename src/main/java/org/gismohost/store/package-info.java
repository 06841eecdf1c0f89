/** Durable storage: SQLite files with numbered migrations, and content-addressed files. */
@NullMarked
package org.gismohost.store;

import org.jspecify.annotations.NullMarked;
