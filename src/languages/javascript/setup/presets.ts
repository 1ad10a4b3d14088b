import { words } from "../../shared/tables.ts";

// The names that outside packages offer without an import. They only tell a known outside name from an unresolved one.

/** By the package that a preset is named after. */
export const PRESETS: ReadonlyMap<string, ReadonlySet<string>> = new Map(
  Object.entries({
    vue: `ref shallowRef customRef reactive shallowReactive readonly shallowReadonly computed watch watchEffect
      watchPostEffect watchSyncEffect toRef toRefs toRaw toValue unref isRef isReactive isReadonly isProxy markRaw
      triggerRef nextTick provide inject h resolveComponent defineComponent defineAsyncComponent createApp effectScope
      getCurrentInstance getCurrentScope onScopeDispose onMounted onUpdated onUnmounted onBeforeMount onBeforeUpdate
      onBeforeUnmount onActivated onDeactivated onErrorCaptured onServerPrefetch onWatcherCleanup useAttrs useSlots useId
      useModel useTemplateRef useCssModule`,
    "vue-router": "useRoute useRouter useLink onBeforeRouteLeave onBeforeRouteUpdate",
    "vue-i18n": "useI18n",
    "@vueuse/core": `useLocalStorage useSessionStorage useStorage useEventListener useDebounceFn useThrottleFn useDebounce
      useToggle useDark useClipboard useWindowSize useWindowScroll useScroll useMediaQuery useBreakpoints useElementSize
      useElementBounding useElementHover useIntersectionObserver useResizeObserver useTimeAgo useTimeoutFn useIntervalFn
      useNow useOnline useMagicKeys useVModel useDropZone useFocus useInfiniteScroll onClickOutside onKeyStroke whenever
      until watchOnce watchDebounced refDebounced unrefElement createSharedComposable tryOnScopeDispose`,
    pinia: "defineStore storeToRefs createPinia acceptHMRUpdate",
    react: "useState useEffect useMemo useCallback useRef useContext useReducer useLayoutEffect memo forwardRef lazy",
    nuxt: `useNuxtApp tryUseNuxtApp useRuntimeConfig useAppConfig useState useFetch useLazyFetch useAsyncData
      useLazyAsyncData useNuxtData refreshNuxtData clearNuxtData useCookie useHead useSeoMeta useRoute useRouter useError
      useRequestEvent useRequestHeaders useRequestURL useRequestFetch navigateTo abortNavigation createError showError
      clearError callOnce onNuxtReady onBeforeRouteLeave onBeforeRouteUpdate reloadNuxtApp setPageLayout definePageMeta
      defineNuxtPlugin defineNuxtRouteMiddleware defineNuxtComponent defineNuxtConfig defineAppConfig addRouteMiddleware
      $fetch`,
    h3: `defineEventHandler eventHandler readBody readRawBody readValidatedBody readMultipartFormData getQuery
      getValidatedQuery getRouterParam getRouterParams getHeader getHeaders setHeader setResponseStatus getCookie setCookie
      deleteCookie getRequestURL sendRedirect createError`,
    nitropack: "useRuntimeConfig useStorage defineNitroPlugin defineCachedEventHandler defineCachedFunction $fetch",
  }).map(([name, list]) => [name, new Set(words(list))]),
);

const I18N = /^(\$(t|tc|te|tm|rt|d|n)|I18n[TND]?)$/;

/** The tags and the `$` names that a declared package gives all templates. */
export const TEMPLATE_GLOBALS: [name: string, tags: RegExp][] = [
  ["vue-i18n", I18N],
  ["@nuxtjs/i18n", I18N],
  ["nuxt", /^(Nuxt([A-Z]|$)|(Client|Dev)Only$|Router(Link|View)$)/],
  ["vue-router", /^Router(Link|View)$/],
  ["vuetify", /^V[A-Z]/],
  ["@nuxtjs/vuetify", /^V[A-Z]/],
  ["element-plus", /^El[A-Z]/],
  ["element-ui", /^El[A-Z]/],
  ["ant-design-vue", /^A[A-Z][a-z]/],
  ["bootstrap-vue", /^B[A-Z][a-z]/],
  ["naive-ui", /^N[A-Z][a-z]/],
  ["quasar", /^Q[A-Z][a-z]/],
  ["vant", /^Van[A-Z]/],
  ["@nuxt/ui", /^U[A-Z][a-z]/],
];
