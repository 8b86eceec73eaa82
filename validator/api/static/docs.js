// A null validatorUrl keeps Swagger UI from sending the document to an outside validator.
SwaggerUIBundle({ url: "openapi.yaml", dom_id: "#reference", validatorUrl: null, deepLinking: true });
