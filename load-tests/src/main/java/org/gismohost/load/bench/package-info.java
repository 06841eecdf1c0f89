/** JMH benchmarks of single parts of the host. */
@NullMarked
package org.gismohost.load.bench;

import org.jspecify.annotations.NullMarked;
