import { CircleAlert, RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { errorText, type Query, t } from "../lib";
import { Button } from "./Button";
import { Empty, ErrorNotice, Loading } from "./Notice";

export function Failure({ error, retry }: { error: unknown; retry: () => unknown }) {
  const action = (
    <Button icon={RotateCw} onClick={() => retry()}>
      {t("Try again")}
    </Button>
  );
  return (
    <div className="failure" role="alert">
      <Empty icon={CircleAlert} title={t("This could not be shown")} action={action}>
        {errorText(error)}
      </Empty>
    </div>
  );
}

/** The loading and error states of a `useApi` query; the children get its data. */
export function Loaded<T>({
  query: { data, error, mutate },
  children,
}: {
  query: Query<T>;
  children: (data: T) => ReactNode;
}) {
  // What is on screen, a half-filled form too, outlasts a lost connection and a fault of the server, but not a refusal.
  const refused = error && error.status >= 400 && error.status < 500;
  if (error && (data === undefined || refused)) return <Failure error={error} retry={mutate} />;
  if (data === undefined) return <Loading />;
  return (
    <>
      <ErrorNotice error={error?.status && error} />
      {children(data)}
    </>
  );
}
