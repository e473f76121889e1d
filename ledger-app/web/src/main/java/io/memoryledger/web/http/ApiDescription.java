package io.memoryledger.web.http;

import io.memoryledger.api.RefusalCode;
import io.memoryledger.api.Route;
import io.memoryledger.api.routes.Endpoint;
import io.memoryledger.engine.backup.Backup;
import io.memoryledger.engine.node.Dispatcher;
import io.memoryledger.web.request.Problem;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.Paths;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.BinarySchema;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.oas.models.parameters.RequestBody;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.responses.ApiResponses;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.util.StringUtils;

/** Describes every {@link Endpoint} in OpenAPI, when the document is first asked for. */
final class ApiDescription implements OpenApiCustomizer {
    private static final String SCHEME = "key";
    private static final String OPERATORS_KEY = "the operator's key";

    private final ApiSchemas schemas;

    ApiDescription(Dispatcher dispatcher) {
        this.schemas = new ApiSchemas(dispatcher.limits());
    }

    @Override
    public void customise(OpenAPI api) {
        var components = new Components()
                .addSecuritySchemes(
                        SCHEME,
                        new SecurityScheme().type(SecurityScheme.Type.HTTP).scheme("bearer"));
        Arrays.stream(RefusalCode.values())
                .collect(Collectors.groupingBy(
                        RefusalCode::httpStatus,
                        TreeMap::new,
                        Collectors.mapping(RefusalCode::wire, Collectors.joining(", "))))
                .forEach((status, codes) -> components.addResponses(
                        "Refused" + status,
                        new ApiResponse()
                                .description(codes)
                                .content(content("application/problem+json", schemas.ofReply(Problem.class)))));
        var paths = new Paths();
        for (Endpoint endpoint : Endpoint.ALL) {
            paths.computeIfAbsent(endpoint.path(), path -> new PathItem())
                    .operation(PathItem.HttpMethod.valueOf(endpoint.method()), operation(endpoint));
        }
        paths.addPathItem(Backup.PATH, new PathItem().get(backup()));
        schemas.named().forEach(components::addSchemas);
        api.info(new Info()
                        .title("Memory Ledger")
                        .version("v1")
                        .description("Event-sourced memory for AI agents. A field that is null counts as absent."))
                .security(List.of(new SecurityRequirement().addList(SCHEME)))
                .components(components)
                .paths(paths);
    }

    private Operation operation(Endpoint endpoint) {
        var operation = new Operation()
                .operationId(StringUtils.uncapitalize(endpoint.type().getSimpleName()))
                .addTagsItem(Routes.resourceOf(endpoint.path()))
                .summary(endpoint.route().summary())
                .description("Takes " + keyFor(endpoint.route()) + ".")
                .responses(responses(endpoint));
        List<String> required = ApiSchemas.requiredOf(endpoint.type());
        for (RecordComponent component : endpoint.type().getRecordComponents()) {
            String name = component.getName();
            if (endpoint.inPath(name) || !endpoint.hasBody()) {
                operation.addParametersItem(new Parameter()
                        .name(name)
                        .in(endpoint.inPath(name) ? "path" : "query")
                        .required(required.contains(name))
                        .schema(schemas.ofInput(component)));
            }
        }
        if (endpoint.hasBody()) {
            operation.requestBody(new RequestBody()
                    .required(!required.stream().allMatch(endpoint::inPath))
                    .content(content("application/json", schemas.ofBody(endpoint))));
        }
        return operation;
    }

    private ApiResponses responses(Endpoint endpoint) {
        Content reply = content(
                endpoint.reply() == String.class ? "text/plain" : "application/json",
                schemas.ofReply(endpoint.reply()));
        boolean creates = endpoint.route().creates();
        var responses = new ApiResponses()
                .addApiResponse(
                        "200",
                        new ApiResponse()
                                .description(creates ? "Nothing new was created" : "Done")
                                .content(reply));
        if (creates) {
            responses.addApiResponse(
                    "201", new ApiResponse().description("Created").content(reply));
        }
        return withRefusals(responses);
    }

    private static Operation backup() {
        var file = new ApiResponse()
                .description("The file that `ledger restore` reads")
                .content(content("application/octet-stream", new BinarySchema()));
        return new Operation()
                .operationId("backup")
                .addTagsItem(Routes.resourceOf(Backup.PATH))
                .summary("Download a backup of every tenant.")
                .description("Takes " + OPERATORS_KEY + ". If the backup fails part way, the connection is dropped.")
                .responses(withRefusals(new ApiResponses().addApiResponse("200", file)));
    }

    private static ApiResponses withRefusals(ApiResponses responses) {
        for (RefusalCode code : RefusalCode.values()) {
            responses.addApiResponse(
                    String.valueOf(code.httpStatus()), new ApiResponse().$ref("Refused" + code.httpStatus()));
        }
        return responses;
    }

    private static String keyFor(Route route) {
        if (route.permissions().length == 0) {
            return route.operator() ? OPERATORS_KEY : "any key of the tenant";
        }
        return Arrays.stream(route.permissions())
                .map(permission -> "`" + permission.wire() + "`")
                .collect(Collectors.joining(route.needsAll() ? " and " : " or ", "a key with ", ""));
    }

    private static Content content(String type, Schema<?> schema) {
        return new Content().addMediaType(type, new MediaType().schema(schema));
    }
}
