const { schema, csrf } = document.getElementById("api-docs").dataset;

// For screen readers: Swagger UI skips a level of headings, and leaves two parts outside any landmark.
const inRegion = (label) => (Part, { React }) => (props) =>
  React.createElement("section", { "aria-label": label }, React.createElement(Part, props));
const withHeading = (Routes, { React }) => (props) =>
  React.createElement("div", null, React.createElement("h2", null, "Routes"), React.createElement(Routes, props));

SwaggerUIBundle({
  plugins: [() => ({
    wrapComponents: { operations: withHeading, InfoContainer: inRegion("About"), Models: inRegion("Schemas") },
  })],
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
