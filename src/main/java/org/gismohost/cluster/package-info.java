/**
 * Several hosts as one: any node takes any call, deploys reach all, and a dead node's matches go
 * on. {@link org.gismohost.cluster.Cluster} is the way in, and nothing here loads without it.
 */
@NullMarked
package org.gismohost.cluster;

import org.jspecify.annotations.NullMarked;
