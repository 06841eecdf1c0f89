/** Blocking HTTP requests with one deadline, a size limit and no redirects. */
@NullMarked
package org.gismohost.http;

import org.jspecify.annotations.NullMarked;
