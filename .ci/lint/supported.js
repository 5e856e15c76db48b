// An ESLint rule: every global and member that a script names is in all of .browserslistrc, by
// MDN's data. eslint-plugin-compat misses static and inherited members, such as AbortSignal.any.
import { createRequire } from "node:module";
import browserslist from "browserslist";

const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const MDN_NAMES = { ios_saf: "safari_ios" };
// Each browser is listed newest first, so its oldest version is the one that stays.
const OLDEST = new Map(browserslist().map((browser) => browser.split(" ")));

function lacking(feature) {
  return [...OLDEST].filter(([browser, version]) =>
    [feature.__compat.support[MDN_NAMES[browser] ?? browser]].flat().every((entry) => {
      const since = parseFloat(String(entry.version_added).replace("≤", ""));
      const isPlain = !(entry.flags || entry.prefix || entry.alternative_name);
      return !(isPlain && since <= parseFloat(version));
    }),
  );
}

function ancestry(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(ancestry);
  const name = type.getSymbol()?.name.replace(/^Readonly|Constructor$/, "");
  return [name, ...(type.getBaseTypes() ?? []).flatMap(ancestry)];
}

export default {
  create(context) {
    const services = context.sourceCode.parserServices;
    const checker = services.program.getTypeChecker();

    function check(node, features) {
      const feature = features.find((each) => each?.__compat);
      const browsers = feature ? lacking(feature).map((each) => each.join(" ")) : [];
      if (browsers.length) {
        context.report({ node, message: `${node.name} is missing from ${browsers.join(", ")}.` });
      }
    }

    return {
      "MemberExpression[computed=false]"({ object, property }) {
        const owners = ancestry(checker.getApparentType(services.getTypeAtLocation(object)));
        const members = owners.map((owner) => api[owner] ?? javascript.builtins[owner]);
        check(property, [
          api[object.name]?.[`${property.name}_static`],
          ...members.map((owner) => owner?.[property.name]),
        ]);
      },
      "Program:exit"(program) {
        const globals = context.sourceCode.getScope(program);
        const used = [...globals.through, ...globals.variables.flatMap((each) => each.references)];
        for (const { identifier } of used) {
          const { name } = identifier;
          check(identifier, [api[name], api.Window[name], javascript.builtins[name]]);
        }
      },
    };
  },
};
