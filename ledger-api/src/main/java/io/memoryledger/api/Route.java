package io.memoryledger.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** How a call is reached from outside. HTTP, OpenAPI, the client and the command line all read this. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Route {
    /** Method and path. A {@code {name}} in the path is the component of that name. */
    String http();

    /** The words of its command on the command line. */
    String cli();

    String summary();

    /** The key needs one of these. With none listed, any key of the tenant will do. */
    Permission[] permissions() default {};

    /** Whether the key needs every one of the permissions instead. */
    boolean needsAll() default false;

    /** Whether it takes the operator's key instead of a tenant's. */
    boolean operator() default false;

    /** Whether it answers 201 when it has created something. */
    boolean creates() default false;
}
