// The library's field tables, read from its JSON Schema.

import { sceneSchema } from "veer-steering";

export interface FieldInfo {
  name: string;
  type: "boolean" | "integer" | "number" | "choice" | "vector" | "color" | "text" | "target" | "record";
  isList: boolean;
  help: string;
  unit: string;
  default: unknown;
  minimum: number;
  maximum: number;
  excludesMinimum: boolean;
  choices: string[];
  /** Of a record. */
  fields: FieldInfo[];
}

export interface Table {
  name: string;
  help: string;
  fields: FieldInfo[];
}

/** The keywords that the library uses. */
export interface Schema {
  $ref?: string;
  $comment?: string;
  type?: string | string[];
  description?: string;
  default?: unknown;
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  const?: unknown;
  enum?: (string | null)[];
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  definitions?: Record<string, Schema>;
}

function plainType(schema: Schema): string | undefined {
  return [schema.type].flat()[0];
}

function typeOf(schema: Schema): FieldInfo["type"] | undefined {
  const forms = schema.anyOf ?? [schema];
  if (forms.some((form) => form.$ref?.endsWith("/color"))) return "color";
  if (forms.some((form) => form.$ref?.endsWith("/vector"))) {
    return forms.some((form) => form.type === "string") ? "target" : "vector";
  }
  const type = plainType(schema);
  if (type === "string") return schema.enum ? "choice" : "text";
  if (type === "object") return "record";
  return type === "boolean" || type === "integer" || type === "number" ? type : undefined;
}

/** Without those that the library accepts from other engines and skips. */
function fieldsOf(record: Schema): FieldInfo[] {
  return Object.entries(record.properties ?? {}).flatMap(([name, schema]) => {
    const item = schema.items ?? schema;
    const type = typeOf(item);
    if (type === undefined) return [];
    return {
      name,
      type,
      isList: schema.items !== undefined,
      help: schema.description ?? "",
      unit: schema.$comment?.replace("unit: ", "") ?? "",
      default: schema.default,
      minimum: item.minimum ?? item.exclusiveMinimum ?? -Infinity,
      maximum: item.maximum ?? Infinity,
      excludesMinimum: item.exclusiveMinimum !== undefined,
      choices: item.enum?.filter((choice) => choice !== null) ?? [],
      fields: fieldsOf(item),
    };
  });
}

export const sceneRules = sceneSchema() as Schema;
const components = sceneRules.definitions?.components?.properties ?? {};

export const tables: ReadonlyMap<string, Table> = new Map(
  Object.entries(components).map(([name, schema]) => [
    name,
    { name, help: schema.description ?? "", fields: fieldsOf(schema) },
  ]),
);
