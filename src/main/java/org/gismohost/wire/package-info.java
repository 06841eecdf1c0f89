/** Views and orders to and from the platform's JSON, and the cache that makes terrain cheap. */
@NullMarked
package org.gismohost.wire;

import org.jspecify.annotations.NullMarked;
