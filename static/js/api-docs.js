const { schema, csrf } = document.getElementById("api-docs").dataset;

SwaggerUIBundle({
  url: schema,
  dom_id: "#api-docs",
  validatorUrl: null, // Its default is a service on the internet.
  defaultModelsExpandDepth: 0,
  // Highlighting is done with inline styles, which the content security policy forbids.
  syntaxHighlight: false,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = csrf;
    return request;
  },
});
