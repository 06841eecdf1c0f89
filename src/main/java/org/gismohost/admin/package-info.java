/** The admin port: the REST API, metrics, the dashboard and the replay viewer. */
@NullMarked
package org.gismohost.admin;

import org.jspecify.annotations.NullMarked;
