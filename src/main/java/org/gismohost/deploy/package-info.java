/**
 * The one path of every change to a version, whether it comes from a file, the admin API or a peer:
 * load, warm up, check the lock, store, switch.
 */
@NullMarked
package org.gismohost.deploy;

import org.jspecify.annotations.NullMarked;
